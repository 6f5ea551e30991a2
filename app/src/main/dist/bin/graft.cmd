@echo off
rem Runs Graft on Java 17 or newer. JAVA_HOME picks the JVM, and GRAFT_OPTS adds options to it.
setlocal
set "GRAFT_JAVA=java"
if defined JAVA_HOME set "GRAFT_JAVA=%JAVA_HOME%\bin\java"
"%GRAFT_JAVA%" "@%~dp0jvm.options" %GRAFT_OPTS% -jar "%~dp0..\graft-app.jar" %*
exit /b %ERRORLEVEL%
