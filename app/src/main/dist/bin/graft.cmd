@echo off
rem Runs Graft on Java 17 or newer. JAVA_HOME picks the JVM, and GRAFT_OPTS adds options to it.
setlocal
set "GRAFT_JAVA=java"
if defined JAVA_HOME set "GRAFT_JAVA=%JAVA_HOME%\bin\java"
rem The JVM refuses to start with two collectors.
set "GRAFT_GC=-XX:+UseSerialGC"
set | findstr /r /c:"^GRAFT_OPTS=.*+Use[A-Za-z0-9]*GC\>" /c:"^[A-Z_]*JAVA_[A-Z_]*OPTIONS=.*+Use[A-Za-z0-9]*GC\>" >nul && set "GRAFT_GC="
"%GRAFT_JAVA%" "@%~dp0jvm.options" %GRAFT_GC% %GRAFT_OPTS% -jar "%~dp0..\graft-app.jar" %*
exit /b %ERRORLEVEL%
