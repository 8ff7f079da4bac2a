- op: add
  path: /spec/template/spec/containers/0/volumeMounts/-
  value: {name: data, mountPath: /data, readOnly: true}
- op: add
  path: /spec/template/spec/volumes
  value:
    - name: data
      nfs: {server: files.example.com, path: /exports/sales}
