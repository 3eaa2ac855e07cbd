# Copy to .github/workflows/dpm.yml. Set the repository variable DPM_REPOSITORY to the OWNER/NAME of your copy of
# DPM Assistant, and DPM_REF to a tag or commit of it.
name: Publishing mode
on: pull_request
permissions:
  contents: read
  security-events: write
  pull-requests: write

jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.DPM_REPOSITORY }}
          ref: ${{ vars.DPM_REF }}
          path: .dpm
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Move DPM Assistant out of the scanned folder
        run: |
          mv .dpm "$RUNNER_TEMP/dpm"
          echo "$RUNNER_TEMP/dpm" >> "$GITHUB_PATH"

      - name: Write the reports
        run: |
          dpm scan --fail-on never --output "$RUNNER_TEMP/dpm.sarif"
          dpm scan --fail-on never --output "$RUNNER_TEMP/dpm.md"
          cat "$RUNNER_TEMP/dpm.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Upload to code scanning
        uses: github/codeql-action/upload-sarif@v3
        continue-on-error: true # a private repository may not have code scanning
        with:
          sarif_file: ${{ runner.temp }}/dpm.sarif
      - name: Comment on the pull request
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/dpm.md"

      - name: Annotate, and fail on errors
        run: dpm scan --format github
