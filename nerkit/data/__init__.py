"""The data sets that recipes name: their catalogue, their downloader and their embedded stand-ins."""
