#!/bin/sh
# Opens the app. Finder runs this file in a window of Terminal.
cd "$(dirname "$0")" || exit

# The Mac's own python3 is too old, and may come first.
for python in python3 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" light/start.py "$@"
  fi
done
echo "docdater needs Python 3.11 or later, and this computer has none."
echo "Install it from https://www.python.org/downloads/ and then open this file again."
exit 1
