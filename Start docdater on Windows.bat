@echo off
rem Opens the app. Unlike cd, pushd can enter a folder on a network share.
pushd "%~dp0"
if not exist light\start.py goto zipped

rem Where Python is missing, "python" may be a link to a shop, which fails this test too.
set "NEW_ENOUGH=import sys; assert max(sys.version_info[:2], (3, 11)) == sys.version_info[:2]"
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul
if not errorlevel 1 goto start
set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul
if not errorlevel 1 goto start
echo docdater needs Python 3.11 or later, and this computer has none.
echo Install it from https://www.python.org/downloads/ and then open this file again.
goto failed

:zipped
echo Unpack the whole zip first, with "Extract All". Then open this file in the new folder.
goto failed

:start
%PYTHON% light\start.py %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
