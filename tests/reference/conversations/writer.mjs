// Writes synthetic conversations in log formats 0 to 4, event by event.
import { constants, zstdCompressSync } from 'node:zlib'

/**
 * @typedef {Record<string, any>} Row A line of a log, or any other JSON object.
 * @typedef {{ id: string, createdAt: number, cwd: string }} Header
 * @typedef {{ during?: () => void, replayState?: Row, cited?: number[] }} ReplyOptions
 *
 * @typedef {object} Case
 * @property {string} name Also the session's id.
 * @property {number} version The log format.
 * @property {'legal' | 'mend' | 'salvage' | 'name' | 'any'} result What `repair` must make of it.
 * @property {string[]} marks Text that dsh must find in it, after the repair if it needs one.
 * @property {(header: Header) => Buffer} build
 */

/** @param {string | Buffer} plain */
export const compress = plain => zstdCompressSync(plain, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
/** @param {(Row | string)[]} rows */
export const lines = rows => rows.map(row => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('')
/** @param {string} words */
export const text = words => [{ type: 'text', text: words }]
export const route = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const usage = { inputTokens: 3, outputTokens: 2 }
const append = { surfaceOp: 'append' }

/** One writer of a log. `fork()` gives a second one that shares the file but not the counters. */
export class Writer {
  seq = 0
  turn = 0
  step = 0
  called = 0
  salt = ''
  /** @type {number | undefined} */
  seedLength
  /** @type {Row[]} */
  batch = []
  /** @type {Row[][]} */
  frames = []
  /** @type {number[]} */
  surface = []

  /** @param {number} version @param {Header} header */
  constructor(version, header) {
    this.version = version
    this.header = header
  }

  /** @returns {Writer} */
  fork() {
    this.flush()
    return Object.assign(new Writer(this.version, this.header), this, { batch: [], surface: [...this.surface], salt: `${this.salt}b` })
  }

  /** @param {string} type @param {any} data @param {Row} extra @returns {Row} */
  add(type, data, extra = {}) {
    const row = { type, seq: this.seq++, time: this.header.createdAt + this.seq, data, ...extra }
    if (extra.surfaceOp === 'append') this.surface.push(row.seq)
    this.batch.push(row)
    return row
  }

  flush() {
    if (this.batch.length > 0) this.frames.push(this.batch)
    this.batch = []
    return this
  }

  /** @param {string} type @returns {any} */
  find(type, nth = 0) {
    return this.flush().frames.flat().filter(row => row.type === type).at(nth)
  }

  id() {
    return `message-${this.seq}${this.salt}`
  }

  /** @param {string} name */
  plugin(name) {
    return this.version < 4 ? { kind: 'plugin', plugin: name } : { kind: `plugin:${name}` }
  }

  at() {
    return { turn: this.turn, step: this.step }
  }

  begin() {
    this.add('permission/preset', { preset: 'workspace-write' })
    this.add('sandbox/mode', { mode: 'workspace-write' })
    this.add('approval/policy', { policy: 'ask' })
    return this.flush()
  }

  /** @param {string} words */
  ask(words) {
    const message = { id: this.id(), role: 'user', content: text(words), source: { kind: 'user' } }
    this.add('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [message] })
    this.add('turn/start', { turn: ++this.turn })
    this.add('agent/inbox/spliced', { target: 'next-turn', start: 0, removedCount: 1, inserted: [] })
    this.step = 0
    this.startStep()
    const first = this.turn === 1
    if (first && this.version >= 3) {
      const source = this.version === 3 ? this.plugin('@deepseek-ai/dsh-system-prompt') : { kind: 'system-prompt' }
      this.add('system/message', { ...this.at(), message: { id: this.id(), role: 'system', content: text('Be brief.'), source } }, append)
    }
    const { seq } = this.add('user/message', structuredClone(message), append)
    if (first) {
      this.add('request/header', { header: { config: route, ...(this.version < 3 && { system: 'Be brief.' }) }, reason: 'initial' })
      this.add('session/title', { title: 'A title', messageSeqs: [seq], source: { kind: 'fallback' } })
    }
    if (this.version === 4) {
      const accepted = { sessionId: this.header.id, sessionFormatVersion: 4, throughSeq: this.seq - 1 }
      this.add('session-log-deepseek/delivery-accepted', accepted)
    }
    return this.flush()
  }

  /** @param {string} words @param {Row} source @param {string[]} omit */
  inject(words, source, omit = []) {
    /** @type {Row} */
    const message = { id: this.id(), role: 'user', content: text(words), source }
    for (const key of omit) delete message[key]
    this.add('user/message', message, append)
    return this
  }

  startStep() {
    this.add('step/start', { turn: this.turn, step: ++this.step })
    return this
  }

  /**
   * The model's reply. Before format 2 its stream is rows of their own; later it is a field of the message.
   * @param {Row[]} blocks @param {ReplyOptions} options
   */
  reply(blocks, { during = () => {}, replayState, cited = [] } = {}) {
    /** @type {Row[]} */
    const stream = []
    const time = () => this.header.createdAt + this.seq
    /** @param {Row} value */
    const chunk = value => {
      if (this.version >= 2) stream.push({ type: 'chunk', time: time(), chunk: value })
      else cited.push(this.add('assistant/chunk', { ...this.at(), chunk: value }).seq)
    }
    blocks.forEach((block, index) => {
      chunk({ type: 'block-start', index, blockType: block.type })
      if (block.type === 'text') {
        const run = { index, dt: [0, 0], texts: [block.text.slice(0, 1), block.text.slice(1, 2), block.text.slice(2)] }
        if (this.version >= 2) stream.push({ type: 'text-chunks', time0: time(), ...run })
        else {
          this.batch.push({ type: 'text-chunks', seq0: this.seq, time0: time(), data: { ...this.at(), ...run } })
          cited.push(this.seq++, this.seq++, this.seq++)
        }
      } else chunk({ type: 'tool-call-delta', index, id: block.id, name: block.name, argumentsDelta: block.arguments })
      during()
      chunk({ type: 'block-end', index, block: { ...block } })
    })
    const replay = replayState && { replayState }
    chunk({ type: 'usage', usage })
    chunk({ type: 'finish', reason: { kind: blocks.at(-1)?.type === 'text' ? 'stop' : 'tool-calls' }, ...replay })
    const message = { id: this.id(), role: 'assistant', content: blocks, source: { kind: 'model', ...route, ...replay } }
    if (this.version >= 2) this.add('assistant/message', { ...this.at(), message, usage, stream }, append)
    else this.add('assistant/message', { ...this.at(), message, usage }, { sourceEventSeqs: cited, ...append })
    return this
  }

  /** @param {string[]} ids */
  wantTools(ids, name = 'glob') {
    return this.reply(ids.map(id => ({ type: 'tool-call', id, name, arguments: '{}' })))
  }

  /** @param {string} callId */
  call(callId, name = 'glob') {
    this.called = this.add('tool/call', { ...this.at(), callId, name, arguments: '{}' }).seq
    return this.flush()
  }

  /** @param {string} callId @param {string} words @param {Row} [error] */
  result(callId, words, error) {
    const [content, isError] = [text(words), Boolean(error)]
    const id = error ? `interrupted-tool-result-${callId}-${this.seq}` : this.id()
    const body = this.version === 4
      ? { role: 'tool', toolCallId: callId, content, isError }
      : { role: 'user', content: [{ type: 'tool-result', toolCallId: callId, content, isError }] }
    const data = { ...this.at(), message: { id, source: { kind: 'tool', callId }, ...body }, ...(error && { error }) }
    this.add('tool/result', data, { sourceEventSeqs: [this.called], ...append })
    return this
  }

  endStep() {
    this.add('step/end', this.at())
    return this
  }

  /** @param {Row} reason */
  endTurn(reason = { kind: 'completed' }) {
    this.add('turn/end', { turn: this.turn, reason })
    return this.flush()
  }

  /** @param {string} words @param {ReplyOptions} [options] */
  answer(words, options) {
    return this.reply(text(words), options).endStep().endTurn()
  }

  /** @param {number} n */
  chat(n) {
    return this.ask(`question ${n}`).answer(`answer ${n}`)
  }

  /** @param {number} n */
  toolChat(n, output = `output ${n}`) {
    const id = `call-${n}`
    return this.ask(`question ${n}`).wantTools([id]).call(id).result(id, output).endStep().flush().startStep().answer(`answer ${n}`)
  }

  resumed() {
    this.add('session/end-seed', {})
    return this.flush()
  }

  /**
   * What a second dsh writes when it takes a running tool call for a crash.
   * @param {string} callId
   */
  closeAsCrashed(callId) {
    const error = { name: 'ToolOutcomeUnknownError', code: 'TOOL_OUTCOME_UNKNOWN' }
    return this.result(callId, 'No outcome.', error).endStep().endTurn({ kind: 'interrupted' })
  }

  /** @param {number} start @param {number} end */
  replace(start, end) {
    return { surfaceOp: this.version < 3 ? { op: 'replace', start, end } : { op: 'replace', startSeq: start, endSeq: end } }
  }

  /** Replaces everything so far but the system message with a summary. */
  compact() {
    const shadowedSeqs = this.surface.splice(this.version < 3 ? 0 : 1)
    const [start, end, compactionId] = [shadowedSeqs[0], shadowedSeqs[shadowedSeqs.length - 1], `compaction-${this.seq}${this.salt}`]
    const opened = this.add('compaction/start', { compactionId, turn: null })
    const facts = { compactionId, summary: text('A summary.'), shadowedRange: { start, end }, shadowedSeqs, shadowedTokenCount: 9 }
    const summary = this.add('compaction/summary', { ...facts, ...route })
    const source = { ...(this.version < 4 ? this.plugin('compact') : { kind: 'compact-checkpoint' }), compactionId }
    const cites = { sourceEventSeqs: [opened.seq, summary.seq, ...shadowedSeqs], ...this.replace(start, end) }
    this.surface.push(this.add('user/message', { id: this.id(), role: 'user', content: text('A summary.'), source }, cites).seq)
    this.add('compaction/end', { compactionId, turn: null })
    return this.flush()
  }

  /** Shortens the last tool result. */
  prune() {
    const { seq, data } = structuredClone(this.find('tool/result', -1))
    ;(this.version === 4 ? data.message : data.message.content[0]).content = text('cut')
    this.add('compaction/prune', { shadowedRange: { start: seq, end: seq }, shadowedSeqs: [seq], shadowedTokenCount: 1 })
    this.surface[this.surface.indexOf(seq)] = this.add('tool/result', data, { sourceEventSeqs: [seq], ...this.replace(seq, seq) }).seq
    return this.flush()
  }

  /** The compressed frames, header first. */
  encode() {
    const { id, createdAt, cwd } = this.header
    const seeded = this.version < 2 ? { seedLength: this.seedLength } : { isSeeded: this.seedLength !== undefined }
    const header = { type: 'session', version: this.version, id, createdAt, cwd, ...seeded, delegationDepth: 0 }
    return [[header], ...this.flush().frames].map(rows => compress(lines(rows)))
  }

  /** Marks all so far as inherited from a parent. */
  inherited() {
    this.seedLength = this.seq
    this.add('session/end-seed', this.version < 2 ? {} : { inherited: true })
    return this.flush()
  }

  /**
   * The index, among the frames of `encode()`, of the last one that holds these words.
   * @param {string} words
   */
  frameOf(words) {
    return 1 + this.flush().frames.findLastIndex(rows => lines(rows).includes(words))
  }
}
