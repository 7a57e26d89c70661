// A release's own libraries as the judge of a log.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

/** @param {string} release The folder where it is installed. @param {string} name @returns {Promise<any>} */
export async function load(release, name) {
  return import(pathToFileURL(createRequire(join(release, 'ready')).resolve(`@deepseek-ai/${name}`)).href)
}

/** @param {string} release @param {string} root The folder of the sessions. */
export async function mount(release, root) {
  const [{ Context }, session, jsonl] = await Promise.all(['cordis', 'dsh-session', 'dsh-session-persistence-jsonl'].map(name => load(release, name)))
  const context = new Context()
  await context.plugin(session.default ?? session)
  await context.plugin(jsonl.default ?? jsonl, { root })
  return context.get('sessionPersistence')
}

/** Reads a session and rebuilds it. @param {string} release @param {string} root @param {string} id @returns {Promise<any[]>} */
export async function read(release, root, id) {
  const logs = await mount(release, root)
  if (logs.inspect) return (await logs.load(id)).events
  const handle = await logs.open(id, 'read')
  const { events } = await handle.read().finally(() => handle.close())
  const { Session } = await load(release, 'dsh-session')
  Session.fromRestore(id, structuredClone(events), handle.header, handle.inheritedEventCount, 'detached')
  return events
}

/** Publishes the session in the release's own format. @param {string} release @param {string} root @param {string} id */
export async function migrate(release, root, id) {
  const logs = await mount(release, root)
  if (!logs.inspect) await (await logs.open(id, 'write')).close()
}

/** Reads a session, appends a turn, and gives the events that it then has. @param {string} release @param {string} root @param {string} id */
export async function open(release, root, id) {
  const events = await read(release, root, id)
  const closers = (await load(release, 'dsh-session')).interruptedTurnClosers(events)
  const [seq, time, turn] = [events.length + closers.length, Date.now(), events.filter(event => event.type === 'turn/start').length + 1]
  const more = [
    ...closers,
    { type: 'turn/start', seq, time, data: { turn } },
    { type: 'turn/end', seq: seq + 1, time, data: { turn, reason: { kind: 'completed' } } },
  ]
  const logs = await mount(release, root)
  if (logs.inspect) await logs.append(id, more)
  else {
    const handle = await logs.open(id, 'write')
    await handle.append(more).then(() => handle.flush()).finally(() => handle.close())
  }
  return read(release, root, id)
}

/** The lists that our tables mirror, under our names for them. @param {string} release */
export async function tables(release) {
  /** @param {string} name */
  const ifInstalled = name => load(release, name).catch(error => (error.code === 'MODULE_NOT_FOUND' ? {} : Promise.reject(error)))
  const [session, v0, v3] = await Promise.all(['dsh-session', 'dsh-session-format-v0-to-v1', 'dsh-session-format-v3-to-v4'].map(ifInstalled))
  return {
    own: [...session.KNOWN_SESSION_EVENT_TYPES],
    'format 0': v0.RELEASED_V0_EVENT_TYPES,
    'format 3': v3.RELEASED_V3_EVENT_TYPES && [...v3.RELEASED_V3_EVENT_TYPES],
    members: v0.RELEASED_V0_EVENT_DISPOSITIONS,
  }
}
