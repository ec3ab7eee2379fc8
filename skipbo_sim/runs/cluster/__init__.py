"""Playing on several machines, through Dask."""
