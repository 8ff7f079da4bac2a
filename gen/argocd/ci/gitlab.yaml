# Set the CI/CD variable TRAINLINT_SOURCE to what pip should install, such as git+https://HOST/trainlint.git@TAG.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

.trainlint:
  image: python:3.13
  interruptible: true
  before_script:
    - pip install --quiet "${TRAINLINT_SOURCE:?set this CI/CD variable}"

check:
  extends: .trainlint
  script:
    - trainlint check --format gitlab --output code-quality.json
  artifacts:
    when: always
    reports:
      codequality: code-quality.json

applications:
  extends: .trainlint
  script:
    - if [ -d specs ]; then trainlint gen --check; fi
    - trainlint argocd --check
  artifacts:
    name: applications
    paths: [argocd/]

plan:
  extends: .trainlint
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # `plan` reads the history
  script:
    - trainlint plan "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format markdown > plan.md
    # A job's own token cannot comment. Without TRAINLINT_COMMENT_TOKEN (scope `api`) the merge request links the plan.
    - |
      if [ -n "${TRAINLINT_COMMENT_TOKEN:-}" ]; then
        curl --fail --silent --show-error --output /dev/null --header "PRIVATE-TOKEN: $TRAINLINT_COMMENT_TOKEN" \
          --data-urlencode body@plan.md "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      fi
    - trainlint plan "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --fail-on refused
  artifacts:
    when: always
    expose_as: plan
    paths: [plan.md]
