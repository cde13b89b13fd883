@echo off
rem Sets pentapad up in .venv if it must, then runs `pentapad play` with these arguments.
setlocal

rem Any Python 3 will do here: the script looks for one that is new enough.
rem Each is tried first, because a bare Windows has a "python" that only points to the Store.
set "starter="
py -3 -I -c "" >nul 2>&1 && set "starter=py -3 -I"
if not defined starter python -I -c "" >nul 2>&1 && set "starter=python -I"
if not defined starter uv --version >nul 2>&1 && set "starter=uv run --no-project"
if not defined starter goto no_python

%starter% "%~dp0scripts\prepare.py" || goto failed
rem -P: a serial.py or random.py in the current folder must not stand in for the real one.
"%~dp0.venv\Scripts\python.exe" -P -m pentapad play %*
if %errorlevel% equ 1 goto failed
exit /b %errorlevel%

:no_python
echo pentapad needs Python 3.11 or later, and found none. 1>&2
echo Install it from https://www.python.org/downloads/ or run: winget install Python.Python.3.13 1>&2

:failed
rem After a double click the window would close before anyone had read why.
timeout /t 60 2>nul
exit /b 1
