@echo off
rem The command line of the installed app. The app's own runtime stands in for Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Skill Desk.exe" "%~dp0..\app.asar\dist\skilldesk.js" %*
exit /b %errorlevel%
