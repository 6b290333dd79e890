# Returns once the demo in $WUREN_DATA serves. It is stopped when the script ends.
start_demo() {
  if [[ $(ip -brief link show up | cut -d ' ' -f 1) != lo ]]; then
    echo "The server could call generated addresses, so it must have nothing but loopback." >&2
    exit 1
  fi
  # Calls to outside services end at a closed port, before any name is looked up.
  HTTP_PROXY=http://127.0.0.1:9 HTTPS_PROXY=http://127.0.0.1:9 NO_PROXY=127.0.0.1 "$WUREN_BIN" demo --log error >greeting 2>log &
  server=$!
  trap 'kill $server; wait $server' EXIT
  until [[ -s greeting ]]; do
    kill -0 $server || { cat log >&2; exit 1; }
    sleep 0.2
  done
}
