"""A real one-node Slurm with two stand-in GPUs, in a network namespace that has only loopback."""

import os
import socket
import stat
import subprocess
import time
from contextlib import ExitStack, contextmanager

CONFIG = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=64000 Gres=gpu:2
PartitionName=main Nodes=ALL Default=YES State=UP
"""
NAMESPACE = """\
ip link set lo up
ip addr add 127.0.0.2/8 dev lo  # glibc resolves no IPv4 address while 127.0.0.1 is the only one.
mount --bind "$0" /etc/slurm  # The executor hides SLURM_CONF from its jobs.
echo up
exec sleep infinity
"""


class Cluster:
    def __init__(self, namespace_of):
        self._enter = ["nsenter", "--net", "--mount", f"--target={namespace_of}"]

    def start(self, *command, cwd="/", env=None, **options):
        command = [*self._enter, "env", f"--chdir={cwd}", *command]
        return subprocess.Popen(command, env=os.environ | (env or {}), text=True, **options)

    def ask(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).communicate()[0]


@contextmanager
def slurm(folder):
    host = socket.gethostname().partition(".")[0]
    (folder / "slurm.conf").write_text(CONFIG.format(host=host, folder=folder))
    (folder / "gres.conf").write_text(f"Name=gpu File={folder}/gpu[0-1] Flags=nvidia_gpu_env\n")
    for number in (0, 1):
        os.mknod(folder / f"gpu{number}", stat.S_IFCHR | 0o600, os.makedev(1, 3 + 2 * number))
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o400)
    (folder / "spool").mkdir()
    files = {"key-file": "key", "socket": "socket", "pid-file": "pid", "seed-file": "seed"}
    munge = [f"--{option}={folder}/munge.{suffix}" for option, suffix in files.items()]

    with ExitStack() as running:

        def keep(process):
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        command = ["unshare", "--net", "--mount", "sh", "-ec", NAMESPACE, folder]
        holder = keep(subprocess.Popen(command, stdout=subprocess.PIPE))
        assert holder.stdout.readline()
        cluster = Cluster(holder.pid)
        keep(cluster.start("munged", "--foreground", "--force", *munge))
        time.sleep(1)
        keep(cluster.start("slurmctld", "-D"))
        keep(cluster.start("slurmd", "-D"))
        running.callback(cluster.ask, "scancel", "--partition=main")
        deadline = time.monotonic() + 60
        while "idle" not in cluster.ask("sinfo", "--noheader", "--format=%T"):
            assert time.monotonic() < deadline, "Slurm did not start"
            time.sleep(1)
        yield cluster
