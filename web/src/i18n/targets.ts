export const enTargets = {
  targets: 'Game version targets',
  targeted: 'target',
  gameVersion: 'Game version',
  gameVersionHelp:
    'As the client sends it, or as in WeChat’s Referer, where development, trial and review builds are 0.',
  noTargets: 'Every game version follows the channel',
  setTarget: 'Set a target',
  clear: 'Clear',
  clearTarget: (game: string) => `Clear the target of game version ${game}`,
  willTarget: (game: string, version: string) =>
    `Players of game version ${game} get version ${version}, whatever the channel points at or rolls out.`,
  replacesTarget: (version: string) => `This replaces its target, version ${version}.`,
  willFollowChannel: (game: string, version: string) =>
    `Players of game version ${game} follow the channel again, which points at version ${version}.`,
  targetSet: (game: string, version: string) => `Game version ${game} now gets version ${version}.`,
  targetCleared: (game: string) => `Game version ${game} now follows the channel.`,
  targetsStay: (games: string[]) =>
    games.length === 1
      ? `Game version ${games.join()} stays on its target.`
      : `Game versions ${games.join(', ')} stay on their targets.`,
};

export const zhTargets: typeof enTargets = {
  targets: '按游戏版本定向',
  targeted: '定向',
  gameVersion: '游戏版本',
  gameVersionHelp: '即客户端上报的版本，或微信 Referer 中的版本（开发版、体验版和审核版为 0）。',
  noTargets: '所有游戏版本都跟随渠道',
  setTarget: '设置定向',
  clear: '清除',
  clearTarget: (game) => `清除游戏版本 ${game} 的定向`,
  willTarget: (game, version) => `游戏版本 ${game} 的玩家将获得版本 ${version}，不受渠道切换和灰度的影响。`,
  replacesTarget: (version) => `这将替换其现有的定向（版本 ${version}）。`,
  willFollowChannel: (game, version) => `游戏版本 ${game} 的玩家将重新跟随渠道，渠道现指向版本 ${version}。`,
  targetSet: (game, version) => `游戏版本 ${game} 现获得版本 ${version}。`,
  targetCleared: (game) => `游戏版本 ${game} 现已跟随渠道。`,
  targetsStay: (games) => `游戏版本 ${games.join('、')} 仍使用其定向的版本。`,
};
