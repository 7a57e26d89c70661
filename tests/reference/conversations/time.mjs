// Prints the milliseconds that a release takes to read some logs: `node time.mjs RELEASE_FOLDER LOG...`
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { mount } from './libraries.mjs'

const [release, ...files] = process.argv.slice(2)
let total = 0
for (const folder of files.map(file => dirname(file))) {
  // Each gets a root of its own. In a full one, dsh would list every session for each that it migrates.
  const root = mkdtempSync(join(tmpdir(), 'time'))
  cpSync(folder, join(root, basename(dirname(folder)), basename(folder)), { recursive: true })
  const logs = await mount(release, root)
  const started = performance.now()
  const handle = await logs.open(basename(folder), 'read')
  await handle.read().finally(() => handle.close())
  total += performance.now() - started
  rmSync(root, { recursive: true })
}
console.log(total)
