id: café
steps:
  prepare:
    action: seele/add-file@1
    files:
      - path: twice.sh
        plain: |
          read n
          echo $((2 * n))
      - {path: 1.in, base64: MjEK}
  both:
    parallel:
      - &run
        action: seele/run-judge/run@1
        image: host
        command: sh 'twice.sh'
        files: ["twice.sh:exec"]
        fd: {stdin: 1.in, stdout: 1.out}
        limits:
          time_ms: 1500
        report:
          embeds: [{path: 1.out, field: output, truncate_kib: 4}]
      - <<: *run
        fd: {stdin: 1.in, stdout: 2.out}
        report: null
  last:
    action: seele/noop@1
    when: true
    needs: prepare
    tags: {kind: end}
