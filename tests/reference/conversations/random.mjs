// Seeded conversations: long ones with several faults, and sound ones with one field changed.
import { chats } from './cases.mjs'
import { Writer, compress, lines, route } from './writer.mjs'

/** @import { Case, Row } from './writer.mjs' */

class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed
  }

  /** @param {number} bound */
  below(bound) {
    this.state = (this.state + 0x9e3779b9) | 0
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad)
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % bound
  }

  /** @template T @param {T[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)]
  }
}

/** @typedef {(w: Writer, n: number) => unknown} Turn It holds question and answer `n`. */

/** @param {Writer} w @param {number} n */
const asked = (w, n) => w.ask(`question ${n}`)
/** @param {Writer} w @param {number} n */
const answered = (w, n) => w.endStep().flush().startStep().answer(`answer ${n}`)

/** @param {Writer} w @param {number} n @returns {number[]} The seq of the failed attempt's chunk, before format 2. */
function retry(w, n) {
  const failure = { message: 'Busy.', code: 'RATE_LIMIT' }
  const chunk = { type: 'finish', reason: { kind: 'error', failure } }
  const { seq } = w.version < 2
    ? w.add('assistant/chunk', { ...w.at(), chunk })
    : w.add('assistant/attempt', { ...w.at(), stream: [{ type: 'chunk', time: w.header.createdAt, chunk }] })
  const attempt = { retryId: `retry-${n}`, ...w.at(), retry: 1 }
  w.add('llm/retry', { ...attempt, provider: route.provider, mode: 'always', policyKey: 'key', delayMs: 1, failure })
  w.add('llm/retry-started', attempt)
  return [seq]
}

/** @type {Turn[]} */
const SOUND = [
  (w, n) => w.chat(n),
  (w, n) => w.toolChat(n),
  (w, n) => w.resumed().chat(n),
  (w, n) => asked(w, n).inject('a hint', w.plugin('acme')).answer(`answer ${n}`),
  (w, n) => asked(w, n).wantTools([`a${n}`]).call(`a${n}`).result(`a${n}`, 'long').prune().endStep().startStep().answer(`answer ${n}`),
  (w, n) => {
    retry(asked(w, n), n)
    w.answer(`answer ${n}`)
  },
  (w, n) => {
    w.add('command/run', { commandId: `command-${n}`, name: 'mode', source: { kind: 'user' } })
    const { seq } = w.add('sandbox/mode', { mode: 'workspace-write' })
    w.add('command/done', { commandId: `command-${n}`, kind: 'success', sourceEventSeq: seq })
    w.chat(n)
  },
]

/**
 * A summary must not cover a fault that `forbidsSummary`, or no repair is possible.
 * @type {{ write: Turn, versions?: number[], forbidsSummary?: boolean, isSalvage?: boolean, loses?: boolean }[]}
 */
const FAULTS = [
  { write: (w, n) => asked(w, n).answer(`answer ${n}`, { during: () => w.add('acme/status', { n }) }) },
  { write: (w, n) => asked(w, n).inject('a hint', w.plugin('acme'), ['id']).answer(`answer ${n}`) },
  { write: (w, n) => asked(w, n).inject('a hint', {}, ['source']).answer(`answer ${n}`) },
  { write: (w, n) => asked(w, n).inject('a hint', { kind: 'plugin', plugin: 'acme', n }).answer(`answer ${n}`), versions: [0, 4] },
  { write: (w, n) => asked(w, n).inject('a hint', { kind: 'acme-hint' }).answer(`answer ${n}`), versions: [0] },
  { write: (w, n) => w.chat(n).add('permission/preset', { preset: 'workspace-write', origin: 'user' }), versions: [0] },
  { write: (w, n) => delete w.chat(n).find('assistant/message', -1).data.stream, versions: [3, 4] },
  { write: (w, n) => asked(w, n).answer(`answer ${n}`, { cited: retry(w, n) }), versions: [0] },
  { write: (w, n) => answered(asked(w, n).wantTools([''], '').call('', '').result('', 'output'), n) },
  { write: (w, n) => answered(asked(w, n).wantTools(['c', 'c']).call('c').result('c', 'one').call('c').result('c', 'two'), n) },
  { write: (w, n) => answered(asked(w, n).wantTools([`a${n}`, `b${n}`]).call(`a${n}`), n), forbidsSummary: true },
  { write: (w, n) => w.toolChat(n).prune() },
  { write: (w, n) => w.toolChat(n, 'half \udc00') },
  { write: (w, n) => w.chat(n).add('agent/inbox/spliced', { target: 'next-step', start: 2, removedCount: 1, inserted: [] }) },
  { write: (w, n) => w.chat(n).frames.push(/** @type {any} */ (['{"type":"tur'])) },
  { write: (w, n) => w.chat(n).frames.push(w.frames[w.frames.length - 1]) },
  { write: (w, n) => w.chat(n).fork().resumed() },
  {
    write(w, n) {
      asked(w, n).wantTools([`a${n}`]).call(`a${n}`).fork().closeAsCrashed(`a${n}`).resumed()
      answered(w.result(`a${n}`, 'output'), n)
    },
  },
  { write: (w, n) => w.toolChat(n).frames.splice(-2, 1), forbidsSummary: true, isSalvage: true, loses: true },
]

/** @param {number} seed @returns {Case} */
export function longConversation(seed) {
  const dice = new Dice(seed)
  const version = dice.pick([0, 0, 0, 1, 2, 3, 3, 4, 4])
  const possible = FAULTS.filter(({ versions }) => versions?.includes(version) ?? true)
  const turns = 20 + dice.below(40)
  /** @type {Map<number, (typeof FAULTS)[number]>} */
  const faults = new Map()
  for (const count = 2 + dice.below(4); faults.size < count; ) faults.set(2 + dice.below(turns - 2), dice.pick(possible))
  const numbers = Array.from({ length: turns }, (_, index) => index + 1)

  /** @type {Case['build']} */
  const build = header => {
    const w = new Writer(version, header).begin()
    let maySummarise = true
    for (const n of numbers) {
      const fault = faults.get(n)
      if (maySummarise && n > 1 && dice.below(10) === 0) w.compact()
      ;(fault?.write ?? (n === 1 ? SOUND[0] : dice.pick(SOUND)))(w, n)
      maySummarise &&= !fault?.forbidsSummary
    }
    const frames = w.encode()
    if (dice.below(5) === 0) frames.splice(2 + dice.below(frames.length - 1), 0, Buffer.alloc(4 + dice.below(500)))
    return Buffer.concat(frames)
  }
  const result = [...faults.values()].some(fault => fault.isSalvage) ? 'salvage' : 'mend'
  return { name: `long-${seed}`, version, result, marks: chats(...numbers.filter(n => !faults.get(n)?.loses)), build }
}

/** Every place in a JSON value, as its holder and its key. @param {any} value @returns {[any, string][]} */
function places(value) {
  if (typeof value !== 'object' || value === null) return []
  return Object.keys(value).flatMap(key => [/** @type {[any, string]} */ ([value, key]), ...places(value[key])])
}

/** @param {Row[]} rows @param {Dice} dice */
function mutate(rows, dice) {
  const [holder, key] = dice.pick(places(dice.pick(rows)))
  const old = holder[key]
  const others = [null, '', 'other', 0, -1, 1.5, true, [], {}].filter(value => JSON.stringify(value) !== JSON.stringify(old))
  const way = dice.below(6)
  if (way === 0 && Array.isArray(holder)) holder.splice(Number(key), 1)
  else if (way === 0) delete holder[key]
  else if (way === 1 && !Array.isArray(holder)) holder.extra = 1
  else if (way === 2 && typeof old === 'number') holder[key] += dice.pick([-1, 1])
  else holder[key] = dice.pick(others)
}

/** @param {number} seed @returns {Case} */
export function mutatedConversation(seed) {
  const dice = new Dice(seed)
  const version = dice.pick([0, 0, 0, 1, 2, 3, 3, 4, 4, 4])
  /** @type {Case['build']} */
  const build = header => {
    const w = new Writer(version, header).begin()
    SOUND.forEach((write, index) => write(w, index + 1))
    const [first] = w.compact().chat(SOUND.length + 1).encode()
    // Through JSON, since the writer uses one object in several places.
    const rows = JSON.parse(JSON.stringify(w.frames.flat()))
    mutate(rows, dice)
    return Buffer.concat([first, compress(lines(rows))])
  }
  return { name: `mutated-${seed}`, version, result: 'any', marks: chats(SOUND.length + 1), build }
}
