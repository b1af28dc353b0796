name: Autograding Tests

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  autograde:
    # The teacher's own copy has nothing to grade.
    if: ${{ !github.event.repository.is_template && github.repository != '@SOURCE@' }}
    uses: ./.github/workflows/autograde.yml
    with:
      source: '@SOURCE@'
      exercise: @EXERCISE@
    secrets:
      token: ${{ secrets.ASMGRADE_TOKEN }}
