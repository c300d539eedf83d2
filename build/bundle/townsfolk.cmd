@echo off
rem This game's townsfolk command, for modders: check, chat, import, init and more. Try --help.
"%~dp0runtime\townsfolk-console.exe" -I -B -X utf8 -m sidecar %*
