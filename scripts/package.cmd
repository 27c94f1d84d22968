@echo off
setlocal
python "%~dp0install.py" package || exit /b 1
cd /d "%~dp0.."
"%~dp0..\.venv\Scripts\python.exe" -m release %*
