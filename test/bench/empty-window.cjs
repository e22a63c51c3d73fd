const { app, BrowserWindow } = require('electron')

void app
  .whenReady()
  .then(() => new BrowserWindow({ width: 1280, height: 820 }).loadURL('data:text/html,<h1>Empty</h1>'))
