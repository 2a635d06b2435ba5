@echo off
rem Builds Deskhand on Windows into target\windows. It installs nothing, and names what is missing.
setlocal
set "root=%~dp0.."
set "jdk="
if defined JAVA_HOME call :try "%JAVA_HOME%"
for %%v in ("Eclipse Adoptium" Microsoft Java Zulu "Amazon Corretto") do (
  for /d %%d in ("%ProgramFiles%\%%~v\*25*") do call :try "%%~d"
)
if not defined jdk (
  echo Deskhand needs a JDK 25. Set JAVA_HOME to one, or run: winget install EclipseAdoptium.Temurin.25.JDK
  exit /b 1
)
where /q mvn
if errorlevel 1 (
  echo Deskhand is built with Maven. Install it from https://maven.apache.org and put mvn on PATH.
  exit /b 1
)
set "JAVA_HOME=%jdk%"
echo Building Deskhand; the first time takes a minute or two.
call mvn -B -q -f "%root%\pom.xml" -Dquick -DskipTests -Dexec.skip -pl app -am clean package
if errorlevel 1 exit /b 1
for %%j in ("%root%\app\target\quick\deskhand-app-*.jar") do set "app=%%~fj"
"%jdk%\bin\java.exe" "%root%\scripts\lib\Assemble.java" "%root%\target\windows" "%root%\app\src\main\launch\jvm.options" "%app%" "%root%\app\target\quick\class-path"
exit /b %errorlevel%

:try
if defined jdk exit /b 0
if not exist "%~1\bin\javac.exe" exit /b 0
findstr /r /c:"^JAVA_VERSION=.25" "%~1\release" >nul 2>&1 && set "jdk=%~1"
exit /b 0
