// Preloaded into every process under Wine. `core-js` is resolved in .cache/windows, where wine.ts bundles this file.

// The built-ins of Node 24 that the product uses and Node 22 lacks. None of them accesses the system.
require('core-js/es/disposable-stack')
require('core-js/es/async-disposable-stack')
require('core-js/es/regexp/escape')
require('core-js/es/promise/try')

// Wine 8 rejects the TCP keep-alive options, which makes every `fetch` fail to connect.
const net = require('node:net')
const { connect } = net
net.connect = (options, ...args) => connect(options?.keepAlive ? { ...options, keepAlive: false } : options, ...args)
net.Socket.prototype.setKeepAlive = function () {
  return this
}
