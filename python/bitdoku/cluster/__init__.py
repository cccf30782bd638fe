"""Runs a command in shards on a Dask cluster. See docs/cluster.md."""
