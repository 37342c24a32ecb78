name: Scopeatlas
description: Check a repository's coding-agent context, or publish it as a site or a single-file report
branding:
  icon: map
  color: green

inputs:
  command:
    description: check, build or report
    default: check
  root:
    description: The folder to scan
    default: .
  config:
    description: Settings to use instead of the repository's
  since:
    description: A revision or a stored report. check fails only on what is new; build and report add a Changes page
  fail-on:
    description: For check. error, warning, info or never
  fail-on-change:
    description: For check with since. powers, guarantees or powers,guarantees
  max-tokens:
    description: For check. The limit for the heaviest chain
  baseline:
    description: For check. A file of accepted diagnostics
  output:
    description: The folder for build (default scopeatlas-site), or the file for report (default report.html)
  title:
    description: For build and report. The name shown for the repository
  intro:
    description: For build and report. A Markdown file to show on the overview
  history:
    description: For build and report. How many tags to chart
  no-source:
    description: For build and report. true publishes findings but none of the files' text
    default: "false"
  routes:
    description: For build and report. true publishes the HTTP routes that the source serves and calls
    default: "false"
  base-url:
    description: For build. The address at which the site will be served
  no-js:
    description: For build. true leaves every script out
    default: "false"

outputs:
  path:
    description: The folder or file that build or report wrote
    value: ${{ steps.scan.outputs.path }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install Scopeatlas
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ github.action_path }}
      # -I keeps a venv.py or pip.py in the scanned repository from being imported.
      run: |
        if [ ! -x "$RUNNER_TEMP/scopeatlas/bin/scopeatlas" ]; then
          "$PYTHON" -I -m venv "$RUNNER_TEMP/scopeatlas"
          "$RUNNER_TEMP/scopeatlas/bin/python" -I -m pip install --quiet --disable-pip-version-check "$SOURCE"
        fi

    - name: Run Scopeatlas
      id: scan
      shell: bash
      # Inputs reach the shell only as variables, so none can be run as code.
      env:
        COMMAND: ${{ inputs.command }}
        ROOT: ${{ inputs.root }}
        CONFIG: ${{ inputs.config }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        FAIL_ON_CHANGE: ${{ inputs.fail-on-change }}
        MAX_TOKENS: ${{ inputs.max-tokens }}
        BASELINE: ${{ inputs.baseline }}
        OUTPUT: ${{ inputs.output }}
        TITLE: ${{ inputs.title }}
        INTRO: ${{ inputs.intro }}
        HISTORY: ${{ inputs.history }}
        NO_SOURCE: ${{ inputs.no-source }}
        ROUTES: ${{ inputs.routes }}
        BASE_URL: ${{ inputs.base-url }}
        NO_JS: ${{ inputs.no-js }}
      run: |
        scopeatlas="$RUNNER_TEMP/scopeatlas/bin/scopeatlas"
        refuse() { echo "::error::$1"; exit 2; }
        option() { if [ -n "$2" ]; then flags+=("--$1=$2"); fi; }
        # A misspelt no-source must not publish the source.
        switch() {
          case "$2" in
            true | True | TRUE) flags+=("--$1") ;;
            false | False | FALSE | "") ;;
            *) refuse "The input $1 must be true or false" ;;
          esac
        }

        flags=("--root=${ROOT:-.}")
        option config "$CONFIG"
        common=("${flags[@]}")
        option since "$SINCE"
        option fail-on "$FAIL_ON"
        option fail-on-change "$FAIL_ON_CHANGE"
        option max-tokens "$MAX_TOKENS"
        option baseline "$BASELINE"
        option title "$TITLE"
        option intro "$INTRO"
        option history "$HISTORY"
        option base-url "$BASE_URL"
        switch no-source "$NO_SOURCE"
        switch routes "$ROUTES"
        switch no-js "$NO_JS"

        case "$COMMAND" in
          check)
            status=0
            "$scopeatlas" check "${flags[@]}" --format=github || status=$?
            if [ "$status" -gt 1 ]; then exit "$status"; fi
            "$scopeatlas" check "${flags[@]}" --format=markdown >> "$GITHUB_STEP_SUMMARY" || [ "$?" -eq 1 ]
            if [ -n "$SINCE" ]; then
              { echo; "$scopeatlas" diff "${common[@]}" --format=markdown -- "$SINCE"; } >> "$GITHUB_STEP_SUMMARY"
            fi
            exit "$status"
            ;;
          build) path="${OUTPUT:-scopeatlas-site}" ;;
          report) path="${OUTPUT:-report.html}" ;;
          *) refuse "The input command must be check, build or report" ;;
        esac
        if [[ "$path" == *[$'\r\n']* ]]; then refuse "The input output must be one line"; fi
        if [ "$COMMAND" = report ] && [ -e "$path" ]; then refuse "$path exists; name another file in the input output"; fi
        "$scopeatlas" "$COMMAND" "${flags[@]}" "--output=$path"
        echo "path=$path" >> "$GITHUB_OUTPUT"
