@echo off
rem Builds Deskhand on Windows into target\windows. It installs nothing, and names what is missing.
setlocal
set "jdk="
if defined JAVA_HOME call :try "%JAVA_HOME%"
for %%v in ("Eclipse Adoptium" Microsoft Java Zulu "Amazon Corretto") do (
  for /d %%d in ("%ProgramFiles%\%%~v\*25*") do call :try "%%~d"
)
if not defined jdk (
  echo Deskhand needs a JDK 25. Set JAVA_HOME to one, or run: winget install EclipseAdoptium.Temurin.25.JDK
  exit /b 1
)
"%jdk%\bin\java.exe" "%~dp0lib\Assemble.java" "%~dp0.."
exit /b %errorlevel%

:try
if defined jdk exit /b 0
if not exist "%~1\bin\javac.exe" exit /b 0
if not exist "%~1\release" exit /b 0
for /f "usebackq tokens=1,2 delims==" %%a in ("%~1\release") do if "%%a"=="JAVA_VERSION" set "version=%%~b"
if "%version:~0,2%"=="25" set "jdk=%~1"
exit /b 0
