import { expect } from '@playwright/test';

import { publishDemo } from './support/builds';
import { rollOut, steer } from './support/live';
import { expectAccessible, holdRequests, test } from './support/test';

const views = {
  '/': '概览',
  '/publish': '发布构建',
  '/projects/demo': 'demo',
  '/projects/demo/channels/live': '渠道 live',
  '/projects/demo/releases/2': '版本 2',
  '/projects/demo/releases/2/bundle?path=shaders': 'shaders',
  '/projects/demo/compare': '对比版本',
  '/projects/demo/traffic': '流量',
};

test.describe('on a Chinese phone in the dark', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } });

  test('every view fits and is accessible', async ({ page, server, open }) => {
    await publishDemo(server);
    await rollOut(server, '2', 10);
    await steer(server, 'PUT', '/targets/0', { version: '2' });
    await steer(server, 'PUT', '/preload', { bundles: ['ui/login'] });
    for (const [path, title] of Object.entries(views)) {
      await open(path);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
    }
  });

  test('another language and theme are remembered', async ({ page, open }) => {
    await open('/');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
    await page.getByRole('switch', { name: '深色主题' }).click();
    await page.getByRole('button', { name: 'Switch to English' }).click();
    await expect(page).toHaveTitle('Overview · bundlehost');
    await page.reload();
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
    await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');
  });
});

test('every view says that it is loading, why it failed, and can try again', async ({
  page,
  server,
  open,
  problems,
}) => {
  await publishDemo(server);
  await open('/publish');
  for (const path of Object.keys(views).filter((view) => view !== '/publish')) {
    const endFirstTry = await holdRequests(page, '**/api/v1/projects**');
    await open(path);
    await expect(page.getByRole('status', { name: 'Loading' })).toBeVisible();
    endFirstTry('abort');
    await expect(page.getByRole('alert')).toContainText('The server cannot be reached.');

    const endSecondTry = await holdRequests(page, '**/api/v1/projects**');
    await page.getByRole('button', { name: 'Try again' }).click();
    endSecondTry('continue');
    await expect(page.locator('.card').first()).toBeVisible();
    await expect(page.getByRole('alert').or(page.getByRole('status'))).toHaveCount(0);
  }
  expect(problems.splice(0).filter((problem) => !problem.includes('ERR_FAILED'))).toEqual([]);
});

test('a link to what does not exist says so', async ({ page, server, open, problems }) => {
  await publishDemo(server);
  await open('/nowhere');
  await expect(page.getByRole('heading')).toHaveText('There is no such page');
  await open('/projects/demo/releases/2/bundle?path=ui/old');
  await expect(page.getByRole('alert')).toHaveText('This release has no such bundle.');
  await open('/projects/demo/releases/9');
  await expect(page.getByRole('alert')).toContainText("has no version '9'");
  expect(problems.splice(0)).toEqual([expect.stringContaining('404')]);
});

test('markup in a name shows as text in every view', async ({ page, server, open }) => {
  const name = '<img src=x onerror=alert(1)>';
  const awkward = '关卡 #1/100% a+b&c?';
  await server.publish('demo', { bundles: [{ path: awkward }] });
  await server.publish('demo', {
    bundles: [{ path: name }, { path: awkward, dependencies: [name] }],
    assets: [{ path: name, address: name, bundle: name }],
    findings: [{ check: name, severity: 'warning', path: name, message: name }],
  });
  for (const version of ['1', '2']) await server.download(`/v/demo/${version}/${encodeURIComponent(name)}`);
  await server.counted('demo', 1);

  const release = '/projects/demo/releases/2';
  // Each count differs from the one before, so that none can be met by the view that is being left.
  const timesShown = {
    [release]: 2,
    [`${release}?tab=assets`]: 4,
    [`${release}?tab=findings`]: 3,
    [`${release}?tab=files`]: 2,
    [`${release}/bundle?path=${encodeURIComponent(name)}`]: 3,
    '/projects/demo/compare': 1,
    '/projects/demo/traffic': 2,
    '/projects/demo/compare?tab=dependencies': 1,
  };
  for (const [path, times] of Object.entries(timesShown)) {
    await open(path);
    await expect(page.getByText(name), path).toHaveCount(times);
    await expect(page.locator('img')).toHaveCount(0);
  }

  await page.getByRole('link', { name: awkward }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(awkward);
  const url = await page.getByText('/v/demo/2/').innerText();
  expect(await (await fetch(url)).text()).toBe(awkward);
});
