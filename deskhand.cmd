@echo off
rem Runs Deskhand on Windows, building it first when the sources are newer.
setlocal
set "deskhand_dist=%~dp0target\windows"
if not exist "%deskhand_dist%\jdk.cmd" goto build
call "%deskhand_dist%\jdk.cmd"
if not exist "%deskhand_jdk%\bin\java.exe" goto build
if not exist "%deskhand_dist%\built" goto build
"%deskhand_jdk%\bin\java.exe" "@%deskhand_dist%\jvm.options" -cp "%deskhand_dist%\deskhand.jar" FreshStart "%~dp0." %*
rem 86 is FreshStart's word for sources that are newer.
if not "%errorlevel%"=="86" exit /b %errorlevel%

:build
call "%~dp0scripts\setup.cmd" 1>&2 <nul
rem 2 means that the earlier build is in use, and so serves once more.
if not "%errorlevel%"=="0" if not "%errorlevel%"=="2" exit /b 1
call "%deskhand_dist%\jdk.cmd"
"%deskhand_jdk%\bin\java.exe" "@%deskhand_dist%\jvm.options" -jar "%deskhand_dist%\deskhand.jar" %*
exit /b %errorlevel%
