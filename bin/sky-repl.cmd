@echo off
rem Runs sky-repl on Windows, from a checkout or an unpacked archive.
rem Standard input and output carry the protocol, so this script must not read or write them.
setlocal DisableDelayedExpansion
set NoDefaultCurrentDirectoryInExePath=1
for %%F in ("%~dp0..") do set "SKY_REPL_ROOT=%%~fF"

set "SKY_REPL_JAVA="
if defined JAVA_HOME if exist "%JAVA_HOME%\bin\java.exe" set "SKY_REPL_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined SKY_REPL_JAVA for %%F in (java.exe) do set "SKY_REPL_JAVA=%%~$PATH:F"
if not defined SKY_REPL_JAVA goto no_java

set "SKY_REPL_RUNTIME=%SKY_REPL_ROOT%\runtime\target\runtime.jar"
set "SKY_REPL_HELPER=%SKY_REPL_ROOT%\helper-process\target\helper-process.jar"
if not exist "%SKY_REPL_ROOT%\lib\current" goto checkout
set /p SKY_REPL_JARS=<"%SKY_REPL_ROOT%\lib\current"
set "SKY_REPL_RUNTIME=%SKY_REPL_ROOT%\lib\%SKY_REPL_JARS%\runtime\runtime.jar"
set "SKY_REPL_HELPER=%SKY_REPL_ROOT%\lib\%SKY_REPL_JARS%\helper-process\helper-process.jar"
goto run

:checkout
if exist "%SKY_REPL_RUNTIME%" if exist "%SKY_REPL_HELPER%" goto run

echo sky-repl: building, which takes about a minute 1>&2
call mvn --batch-mode --quiet --file "%SKY_REPL_ROOT%\pom.xml" --projects runtime,helper-process --also-make -Dmaven.test.skip=true package <nul 1>&2
if errorlevel 1 goto no_build

:run
rem On its own command line, java.exe would expand * to file names and lose non-ANSI characters.
set SKY_REPL_ARGUMENTS=%*
"%SKY_REPL_JAVA%" "@%SKY_REPL_ROOT%\bin\jvm.options" -Xmx512m "-Dsky.root=%SKY_REPL_ROOT%" "-Dsky.helper.jar=%SKY_REPL_HELPER%" -jar "%SKY_REPL_RUNTIME%"
exit /b %errorlevel%

:no_java
echo sky-repl: no Java was found. Install a JDK 25, and set JAVA_HOME. 1>&2
exit /b 1

:no_build
echo sky-repl: the build failed. It needs a JDK 25 and Maven on the PATH. 1>&2
exit /b 1
