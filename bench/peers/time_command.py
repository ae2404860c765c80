"""Run a command; print its wall and CPU times, peak resident memory and standard output as JSON."""
import json
import resource
import subprocess
import sys
import time

start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
seconds = time.perf_counter() - start
if done.returncode:
    sys.exit(done.stderr)
unit = 1 if sys.platform == "darwin" else 1024
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6
print(json.dumps({"seconds": seconds, "cpuSeconds": cpu, "megabytes": megabytes, "stdout": done.stdout[-4000:]}))
