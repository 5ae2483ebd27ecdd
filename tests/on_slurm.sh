#!/usr/bin/env bash
# Runs the small study locally and on a one-node Slurm, and compares their tables. The
# config is replaced on the command line, and then a job is made to fail.
# Needs root, and Debian's slurm-wlm, munge and iproute2. The cluster lives in its own namespaces,
# with loopback alone, and ends with this script.
#
#   uv run --extra slurm tests/on_slurm.sh
set -euo pipefail

if [[ "${1:-}" != inside ]]; then
    exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc "$0" inside
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
mkdir "$work"/{etc,state,spool}
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo
cat > "$work/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
NodeName=localhost CPUs=$(nproc) RealMemory=8000
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
mount --bind "$work/etc" /etc/slurm
mungekey --create --keyfile "$work/munge.key"
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --log-file "$work/munge.log" --seed-file "$work/munge.seed"
slurmctld
slurmd
timeout 60 sh -c 'until sinfo --noheader | grep -q idle; do sleep 1; done'

on_slurm() {
    snakemake "$@" --workflow-profile profiles/slurm --slurm-status-command squeue \
        --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
}
replaced=(--replace-workflow-config --configfile other.yaml)
for study in local cluster; do
    bayesnav init "$work/$study"
    cp "$work/$study/config.yaml" "$work/$study/other.yaml"
    echo "    outlier_fence: 0.1" >> "$work/$study/config.yaml"  # no job may see this
done
(cd "$work/local" && snakemake --cores all "${replaced[@]}")
(cd "$work/cluster" && on_slurm "${replaced[@]}")

cd "$work/local"
mapfile -t tables < <(find results -name '*.csv')
for table in "${tables[@]}"; do cmp "$table" "../cluster/$table"; done
test -f ../cluster/results/index.html
echo "Slurm ran $(grep -c '_job_complete.*WEXITSTATUS 0' "$work/slurmctld.log") jobs." \
    "All ${#tables[@]} tables equal the local ones."

cd "$work/cluster"
sed -i 's/participant: file_name/participant: absent/' config.yaml
if on_slurm > failure.txt 2>&1; then exit 1; fi
grep 'example: .* has no column "absent"' failure.txt
grep -q 'failed for: example' results/index.html
echo "A failure shows its message, and the index names it."
