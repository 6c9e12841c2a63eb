"""Lists in; rankings, printouts and backups out."""
