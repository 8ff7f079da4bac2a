"""What a team asks of each image."""

from collections.abc import Iterator

from trainlint.kinds.images import ImageName
from trainlint.kinds.pod import Image
from trainlint.lint import Finding, Label, Option, Severity, rule
from trainlint.source.wording import listing

_DEFAULT_HOST = "docker.io"


@rule(
    id="registry-not-allowed",
    severity=Severity.ERROR,
    summary="Image from a registry that is not allowed",
    option="allowedRegistries",
)
def registry_not_allowed(image: Image, allowed: Option) -> Iterator[Finding]:
    """`allowedRegistries` lists where images may come from. An entry matches whole parts of the name, so `example.com/ml`
    does not allow `example.com/ml-old`. A name with no host counts as one of `docker.io`.

    Source: the option `lint.policies.allowedRegistries`

    Example:
          # file: trainlint.yaml
          lint: {policies: {allowedRegistries: [registry.example.com/ml]}}
          # file: pod.yaml
          apiVersion: v1
          kind: Pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "someone/train:1.0"}]
        +   containers: [{name: main, image: "registry.example.com/ml/train:1.0"}]
    """
    if not image.field.text:
        return
    name = ImageName.parse(image.field.text)
    path = name.repository if "/" in name.repository else f"library/{name.repository}"
    whole = f"{path}/" if name.host else f"{_DEFAULT_HOST}/{path}/"
    if not any(whole.startswith(entry.rstrip("/*") + "/") for entry in allowed.value):
        places = listing(allowed.value, "or") or "nowhere"
        yield Finding(f"the team allows images from {places}, not {name.repository}", Label(image.field))


@rule(
    id="unpinned-image", severity=Severity.ERROR, summary="Image that can change under its name", option="pinnedImages"
)
def unpinned_image(image: Image, pinning: Option) -> Iterator[Finding]:
    """With `pinnedImages`, an image needs a tag other than `latest`; with `pinnedImages: digest`, a digest.

    Otherwise a restarted pod may run other code than its peers, and a new image starts no new run.

    Source: the option `lint.policies.pinnedImages`

    Example:
          # file: trainlint.yaml
          lint: {policies: {pinnedImages: true}}
          # file: pod.yaml
          apiVersion: v1
          kind: Pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "train:latest"}]
        +   containers: [{name: main, image: "train:1.0"}]
    """
    if not image.field.text or (name := ImageName.parse(image.field.text)).digest:
        return
    if pinning.value == "digest" or name.tag in ("", "latest"):
        wanted = "a digest" if pinning.value == "digest" else "a fixed tag or a digest"
        yield Finding(f"the team requires {wanted}, and {image.field.text} has none", Label(image.field))
