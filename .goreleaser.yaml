# Builds the release archives into dist/. It publishes nothing.
version: 2
project_name: pyramidgen

before:
  hooks:
    - sh -c 'rm -rf build && mkdir build && scripts/licences.sh >build/THIRD-PARTY-LICENCES.txt'
    - scripts/site.sh build/site
    - scripts/package.sh --pack --version {{ .Version }} build/javascript

builds:
  - main: ./cmd/pyramidgen
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X main.releaseVersion=v{{ .Version }} -X main.releaseCommit={{ .FullCommit }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - {src: build/THIRD-PARTY-LICENCES.txt, strip_parent: true}
      - README.md
      - CHANGELOG.md
      - docs/*
      - scripts/site.sh
      - scripts/slurm-census.sh
      - {src: build/site, dst: site}
      - {src: build/javascript, dst: javascript}

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
