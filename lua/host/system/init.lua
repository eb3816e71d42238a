-- love.system.

local native = require "host.system.native"

love.system = {
  getClipboardText = native.getClipboardText,
  getOS = native.getOS,
  getPowerInfo = native.getPowerInfo,
  getProcessorCount = native.getProcessorCount,
  openURL = native.openURL,
  setClipboardText = native.setClipboardText,
}
