# Transposed from an evaluation script on one machine.
what: >-
  A comment follows a line continuation, so accelerate takes the comment for its script and never sees the lines
  below.
effect: fails
targets: {kubernetes: "1.34"}
where: {file: launch.sh, line: 5}
evidence: https://github.com/VITA-Group/VLM-3R/pull/9
confirmed: ran
