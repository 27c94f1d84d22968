@echo off
setlocal
python "%~dp0install.py"  || exit /b 1
"%~dp0..\.venv\Scripts\python.exe" -m markov_gui %*
