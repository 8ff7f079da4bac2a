- op: replace
  path: /spec/resourceGroups/0/flavors/0/resources/0/nominalQuota
  value: 256
- op: replace
  path: /spec/resourceGroups/0/flavors/0/resources/1/nominalQuota
  value: 1Ti
- op: replace
  path: /spec/resourceGroups/0/flavors/0/resources/2/nominalQuota
  value: 32
