# Builds the release archives into dist/; see CONTRIBUTING.md.
version: 2
project_name: life

before:
  hooks:
    - go run ./cmd/lifepage -o life.html
    - go run ./internal/licences/write

builds:
  - main: ./cmd/life
    binary: life
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true] # life --version prints what the go command stamps
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [life.html, LICENSE, NOTICES.txt, README.md, CONTRIBUTING.md, docs, examples]

checksum:
  name_template: checksums.txt

changelog:
  disable: true
