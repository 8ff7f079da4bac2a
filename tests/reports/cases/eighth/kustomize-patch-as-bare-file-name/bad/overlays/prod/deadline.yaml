- op: add
  path: /spec/runPolicy/activeDeadlineSeconds
  value: 86400
