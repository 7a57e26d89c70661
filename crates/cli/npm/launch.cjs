// Hands over to the binary in the package for this platform, which npm installs as an optional
// dependency. Nothing is downloaded, so installing from a mirror works.
const { spawnSync } = require('node:child_process')

/** @param {string} name One of the six binaries. */
module.exports = function launch(name) {
  // The Linux builds are static, so they also run on Android.
  const platform = `dsh-mend-${process.platform.replace('android', 'linux')}-${process.arch}`
  let binary
  try {
    binary = require.resolve(`${platform}/bin/dsh-mend${process.platform === 'win32' ? '.exe' : ''}`)
  } catch {
    console.error(`error: The package ${platform} is not installed. Install dsh-mend again, without --omit=optional.`)
    console.error(`错误：没有安装 ${platform}。请重新安装 dsh-mend，不要使用 --omit=optional。`)
    process.exit(2)
  }
  // The name of a tool goes first, as its own launcher would pass it.
  const tool = name === 'dsh-mend' ? [] : [name]
  const { status, signal, error } = spawnSync(binary, [...tool, ...process.argv.slice(2)], { stdio: 'inherit' })
  if (error) console.error(`error: ${error.message}`)
  if (signal) process.kill(process.pid, signal)
  process.exit(status ?? 2)
}
