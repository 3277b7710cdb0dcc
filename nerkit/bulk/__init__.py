"""Work at scale: jobs in several processes or on a cluster, and tagging of any number of files."""
