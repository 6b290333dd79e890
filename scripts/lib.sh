# Shared by the scripts here and by CI. Source it from the project's root.

install_packages() {
  command -v apt-get >/dev/null || { echo "Please install: $*" >&2; return 1; }
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

install_web_packages() {
  command -v npm >/dev/null || { echo "Please install Node.js 20.19 or later." >&2; return 1; }
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] || npm --prefix web ci --no-audit --no-fund
}

find_initdb() {
  command -v initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1 | grep .
}

# Runs a command beside a throwaway PostgreSQL on a free loopback port. {} in an argument becomes its URL.
# With POSTGRES_FOLDER, its data is kept there.
with_postgres() (
  find_initdb >/dev/null || install_packages postgresql
  bin=$(dirname "$(find_initdb)")
  folder=${POSTGRES_FOLDER:-$(mktemp -d)}
  unprivileged=()
  if ((EUID == 0)); then
    chown nobody "$folder"
    unprivileged=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
  fi
  postgres() { (cd "$folder" && "${unprivileged[@]}" "$bin/$1" -D data "${@:2}" >/dev/null); }
  trap 'postgres pg_ctl stop -m immediate 2>/dev/null; [[ -v POSTGRES_FOLDER ]] || rm -rf "$folder"' EXIT

  [[ -d $folder/data ]] || postgres initdb -A trust -U wuren -E UTF8 --no-locale
  for _ in {1..20}; do
    port=$((20000 + RANDOM % 10000))
    settings="-h 127.0.0.1 -p $port -k $folder -c max_connections=1000 -c shared_buffers=512MB"
    if postgres pg_ctl start -w -l log -o "$settings" 2>/dev/null; then
      "${@//\{\}/postgres://wuren@127.0.0.1:$port/postgres}"
      exit
    fi
  done
  cat "$folder/log" >&2
  exit 1
)
