import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect } from '@playwright/test';

import { publishDemo } from './support/builds';
import { Server } from './support/server';
import { expectAccessible, test } from './support/test';

test('the printed link signs in, and the token reaches neither the address bar nor the log', async ({
  page,
  server,
}) => {
  await page.goto(server.urls.dashboard);
  await expect(page.getByText('Nothing is published yet')).toBeVisible();
  await expect(page).toHaveURL(`${server.urls.admin}/#/`);

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.reload();
  await expect(page.getByLabel('Admin token')).toBeVisible();

  await server.stop();
  const log = readFileSync(join(server.folder, 'access.log'), 'utf8');
  expect(log).toContain('/api/v1/server');
  expect(log).not.toContain(server.token);
});

test('a token from the environment is not printed into a pipe', async ({ server }) => {
  await server.stop();
  const other = await Server.start(server.folder, 'a-secret-that-is-kept-elsewhere');
  await other.stop();
  expect(other.urls.dashboard).toBe(`${other.urls.admin}/`);
});

test('a wrong token is refused, and the right one leads to the view that was asked for', async ({
  page,
  server,
  problems,
}) => {
  await publishDemo(server);
  await page.goto(`${server.urls.admin}/#/projects/demo/releases/@staging`);
  await page.getByLabel('Admin token').fill('wrong');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('The server did not accept that token.');
  expect(problems.splice(0)).toEqual([expect.stringContaining('401')]);
  await expectAccessible(page);

  await page.getByLabel('Admin token').fill(` ${server.token} `);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Version 2');
});

test('only the admin listener serves the dashboard, under a strict policy', async ({ server }) => {
  const reply = await fetch(server.urls.admin);
  const policy = reply.headers.get('Content-Security-Policy');
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  expect(policy).not.toContain('unsafe');
  expect(reply.headers.get('Cache-Control')).toBe('no-cache');

  const script = /assets\/main-\w+\.js/.exec(await reply.text())?.[0] ?? '';
  const get = (coding: string) =>
    fetch(`${server.urls.admin}/${script}`, { headers: { 'Accept-Encoding': coding } });
  const [packed, plain] = [await get('gzip'), await get('identity')];
  expect([packed, plain].map(({ headers }) => headers.get('Content-Encoding'))).toEqual(['gzip', null]);
  expect(packed.headers.get('Cache-Control')).toContain('immutable');
  expect(await packed.text()).toBe(await plain.text());

  expect(await server.download('/')).toContain('"service":"bundlehost"');
  expect(await server.download(`/${script}`)).toContain('"status":404');
});

test("seen from another machine, players' URLs have the page's host", async ({ page, server }) => {
  await publishDemo(server);
  const remote = (url: string) => url.replace('127.0.0.1', 'studio.test');
  await page.goto(remote(server.urls.dashboard));
  await page.getByRole('link', { name: 'demo' }).click();
  await expect(page.getByText(`${remote(server.urls.public)}/c/demo/live/`)).toBeVisible();
});
