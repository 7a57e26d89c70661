// Starts the workspace registry of a published dsh release on one home after another.
//
//   node judge.mjs RELEASE_FOLDER
//
// Each line of standard input is a request, and gets a line of JSON with what dsh saw.
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import { format } from 'node:util'

/**
 * `Ask` in tests/kit/src/judge.rs explains the options.
 * @typedef {{ storages: string, sessions: string, plain?: boolean, forReal?: boolean, touch?: boolean,
 *   load?: boolean, titles?: boolean, append?: string[], create?: string, brief?: boolean }} Request
 * @typedef {Record<string, any>} Service One of dsh's services, whose shape differs between releases.
 */

const locate = createRequire(join(process.argv[2], 'ready')).resolve
/** @type {(name: string) => Promise<Service>} */
const importPackage = name => import(pathToFileURL(locate(`@deepseek-ai/${name}`)).href)
/** @type {(name: string) => Promise<Service>} */
const importPlugin = name => importPackage(`dsh-${name}`).then(module => module.default ?? module)

const { Context } = await importPackage('cordis')
const [storage, storageJson, storageDomain, sessions, sessionLogs, workspace] = await Promise.all(
  ['storage', 'storage-json', 'storage-domain', 'session', 'session-persistence-jsonl', 'workspace'].map(importPlugin),
)

/** @type {(logs: Service, id: string) => Promise<Service[]>} */
async function readEvents(logs, id) {
  if (logs.inspect) return (await logs.inspect(id)).events
  const handle = await logs.open(id, 'read')
  return (await handle.read().finally(() => handle.close())).events
}

/** @type {(logs: Service, id: string) => Promise<void>} */
async function appendTurn(logs, id) {
  const before = await readEvents(logs, id)
  const [seq, time, turn] = [before.length, Date.now(), before.filter(event => event.type === 'turn/start').length + 1]
  const events = [
    { type: 'turn/start', seq, time, data: { turn } },
    { type: 'turn/end', seq: seq + 1, time, data: { turn, reason: { kind: 'completed' } } },
  ]
  if (logs.inspect) return logs.append(id, events)
  const handle = await logs.open(id, 'write')
  await handle.append(events).then(() => handle.flush()).finally(() => handle.close())
}

/**
 * The titles that the session list shows for unopened sessions: those that dsh accepts from its cache.
 * @type {(ctx: Service) => Promise<Record<string, unknown>>}
 */
async function cachedTitles(ctx) {
  await ctx.plugin(await importPlugin('session-projection'))
  await ctx.plugin(await importPlugin('session-title'), { fallbackMaxWords: 5, fallbackMaxBytes: 40, maxTitleBytes: 80 })
  await ctx.plugin(await importPlugin('session-projection-cache'), { writeEveryEvents: 200, writeIntervalMs: 5000 })
  const cache = ctx.get('sessionProjectionCache')
  /** @type {Service[]} */
  const listed = await ctx.get('sessionPersistence').list()
  const inherited = cache.cachedSnapshot.length > 2 ? [0] : []
  return Object.fromEntries(
    listed.map(({ header }) => {
      const cached = cache.cachedSnapshot(header, ...inherited) ?? cache.cachedPredecessorTitle(header, ...inherited)
      return [header.id, cached?.values.title ?? null]
    }),
  )
}

/** @type {(ctx: Service, request: Request, root: string) => Promise<object>} */
async function boot(ctx, request, root) {
  /** @type {string[]} */
  const warnings = []
  /** @type {(message: { type: string, args: unknown[] }) => unknown} */
  const collect = ({ type, args }) => type === 'warn' && warnings.push(format(...args))
  ctx.logger.exporter({ levels: { default: 3 }, export: collect })
  const started = performance.now()
  await ctx.plugin(storage)
  await ctx.plugin(storageJson, { root })
  await ctx.plugin(storageDomain, { backend: 'json' })
  await ctx.plugin(sessions)
  await ctx.plugin(sessionLogs, { root: request.sessions, compression: request.plain ? 'none' : 'zstd' })
  await ctx.plugin(workspace)
  if (request.brief) return { ok: true, startMs: performance.now() - started, peakKib: process.resourceUsage().maxRSS }

  const [registry, logs] = [ctx.get('workspaceRegistry'), ctx.get('sessionPersistence')]
  if (request.create) await registry.create(request.create)
  if (request.touch) for (const entry of registry.list()) await entry.setTitle(entry.title)
  /** @type {Record<string, number | string>} */
  const events = {}
  // An empty registry starts on logs that cannot be listed.
  for (const listed of request.load ? await logs.list().catch(() => []) : []) {
    const { id } = listed.header ?? listed
    if (request.append?.includes(id)) await appendTurn(logs, id)
    events[id] = await readEvents(logs, id).then(all => all.length, error => error.message)
  }
  /** @type {Service[]} */
  const entries = registry.list()
  return {
    ok: true,
    workspaces: entries.map(({ id, path, title, sessionIds }) => ({ id, path, title: title.toWellFormed(), sessionIds })),
    archivedSessionIds: registry.archivedSessionIds,
    pinnedSessionIds: registry.pinnedSessionIds,
    registry: await readFile(join(root, 'workspace.json'), 'utf8').catch(() => ''),
    titles: request.titles ? await cachedTitles(ctx) : {},
    warnings,
    events,
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Request} */
  const request = JSON.parse(line)
  const copy = await mkdtemp(join(tmpdir(), 'judge'))
  const options = { recursive: true, dereference: true }
  await cp(join(request.storages, 'workspace.json'), join(copy, 'workspace.json'), options).catch(() => {})
  const ctx = new Context()
  const seen = await boot(ctx, request, request.forReal ? request.storages : copy).catch(error => ({ error: error.message }))
  await rm(copy, { recursive: true })
  console.log(JSON.stringify(seen))
}
