# Grades the calling repository. The exercise and the grader come from other checkouts, so editing the
# student's copies of them changes nothing.
name: Autograde

on:
  workflow_call:
    inputs:
      exercise:
        description: The exercise's folder in the source repository.
        type: string
        required: true
      source:
        description: OWNER/NAME of the teacher's repository. By default, this one's template or the parent of this fork.
        type: string
        default: ''
      grader:
        description: OWNER/NAME of a copy of asmgrade, or of an exported repository. By default, the source.
        type: string
        default: ''
    secrets:
      token:
        description: Reads the source and the grader, if they are private.
        required: false

permissions:
  contents: read

jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - name: Find the teacher's repository
        id: source
        run: |
          source=${SOURCE:-$(gh api "repos/$GITHUB_REPOSITORY" --jq '(.template_repository // .parent).full_name // ""')}
          if [ -z "$source" ] || [ "$source" = "$GITHUB_REPOSITORY" ]; then
            echo "::error title=Not graded::The workflow's source must name the teacher's repository."
            exit 1
          fi
          echo "repository=$source" >> "$GITHUB_OUTPUT"
        env:
          SOURCE: ${{ inputs.source }}
          GH_TOKEN: ${{ secrets.token || github.token }}
      - uses: actions/checkout@v5
        with:
          path: student
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: ${{ steps.source.outputs.repository }}
          token: ${{ secrets.token || github.token }}
          path: source
          persist-credentials: false
      - uses: actions/checkout@v5
        with:
          repository: ${{ inputs.grader || steps.source.outputs.repository }}
          token: ${{ secrets.token || github.token }}
          path: grader
          persist-credentials: false
      - uses: ./grader/.github/actions/autograde
        with:
          exercise: source/${{ inputs.exercise }}
          submission: student
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: asmgrade-junit.xml
          if-no-files-found: ignore
