nodes: 2
gpusPerNode: 8
testArgs: -b 1M -e 8G -f 2 -g 1
