@echo off
rem Runs Deskhand on Windows, building it first if it has never been built. scripts\setup.cmd builds it again.
setlocal
set "deskhand_dist=%~dp0target\windows"
if not exist "%deskhand_dist%\jdk.cmd" call "%~dp0scripts\setup.cmd" 1>&2 <nul
if not exist "%deskhand_dist%\jdk.cmd" exit /b 1
call "%deskhand_dist%\jdk.cmd"
"%deskhand_jdk%\bin\java.exe" "@%deskhand_dist%\jvm.options" -jar "%deskhand_dist%\deskhand.jar" %*
exit /b %errorlevel%
