# shellcheck shell=bash disable=SC2154
# The agent hosts that the scenario suite runs besides Codex. Sourced by scripts/setup, after Node 24 is in place.
# DSH's own ranges do not resolve to a set that boots, so its manifest pins its peers.

for agent_host in opencode pi dsh; do
  host_folder=$deskhand_cache/hosts/$agent_host
  if ! cmp -s "$root/scripts/packages/hosts/$agent_host/package-lock.json" "$host_folder/installed"; then
    announce "the agent host $agent_host from npm, into $host_folder"
    mkdir -p "$host_folder"
    cp "$root/.npmrc" "$root/scripts/packages/hosts/$agent_host"/package*.json "$host_folder"
    (cd "$host_folder" && PATH=$deskhand_cache/node24/bin:$PATH npm ci --legacy-peer-deps --loglevel=error)
    cp "$host_folder/package-lock.json" "$host_folder/installed"
  fi
done
