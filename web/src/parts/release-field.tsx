import type { ReleaseInfo } from '../api/types';
import { SelectField } from '../ui/field';

interface ReleaseFieldProps {
  label: string;
  releases: ReleaseInfo[];
  value: string;
  onChange: (version: string) => void;
}

/** A value that is not among the releases, such as a deleted one, still shows as chosen. */
export function ReleaseField({ releases, ...field }: ReleaseFieldProps) {
  const options = releases.map(({ version, channels }): [string, string] => [
    version,
    [version, ...channels].join(' · '),
  ]);
  if (!releases.some(({ version }) => version === field.value)) options.unshift([field.value, field.value]);
  return <SelectField {...field} options={options} />;
}
