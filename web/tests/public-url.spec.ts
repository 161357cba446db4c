import { expect } from '@playwright/test';

import { publishDemo } from './support/builds';
import { steer } from './support/live';
import { card, test } from './support/test';

const cdn = 'https://cdn.example.com/games';
test.use({ serverFlags: ['--public-url', cdn] });

test('URLs to copy are on the public URL', async ({ page, server, open }) => {
  await publishDemo(server);
  await open('/projects/demo/releases/1');
  await expect(card(page, 'URLs').getByRole('code')).toHaveText([
    `${cdn}/c/demo/live/`,
    `${cdn}/v/demo/1/`,
    `${cdn}/api/v1/projects/demo/releases/1/manifest`,
  ]);
});

test('a preload list shows its URL, its files in order, and what does not fit', async ({
  page,
  server,
  open,
}) => {
  await publishDemo(server);
  await steer(server, 'PUT', '/preload', { bundles: ['ui/login'], max_size: 73 * 1024 });
  await open('/projects/demo/channels/live');
  const list = card(page, 'Preload list');
  await expect(list.getByRole('code')).toHaveText(`${cdn}/api/v1/projects/demo/channels/live/preload`);
  await expect(list.getByRole('link')).toHaveText(['shaders', 'ui/atlas']);
  await expect(list.getByRole('note')).toContainText('ui/login (past 73');
});
