"""Image references, and the images of the components that trainlint knows."""

from typing import NamedTuple

from .targets import Version

COMPONENTS = {
    "training-operator": "training-operator",
    "trainer-controller-manager": "trainer",
    "mpi-operator": "mpi-operator",
    "vc-controller-manager": "volcano",
    "vc-scheduler": "volcano",
    "vc-webhook-manager": "volcano",
    "katib-controller": "katib",
    "kueue": "kueue",
    "jobset": "jobset",
    "argocd": "argo-cd",
}
# The manifests of the training operator's releases name a commit, not a version.
_OPERATOR_TAGS = {
    "v1-e1434f6": "1.5",
    "v1-5a5f92d": "1.6",
    "v1-855e096": "1.7",
    **dict.fromkeys(("v1-9e52eb7", "v1-04f9f13"), "1.8"),
    **dict.fromkeys(("v1-5170a36", "v1-5c0e763", "v1-3f15cb8", "v1-d6eb98e", "v1-93c5489"), "1.9"),
}


class ImageName(NamedTuple):
    """`repository[:tag][@digest]`, taken apart but not validated."""

    repository: str
    tag: str = ""
    digest: str = ""

    @classmethod
    def parse(cls, text: str) -> "ImageName":
        name, _, digest = text.partition("@")
        repository, colon, tag = name.rpartition(":")
        return cls(repository, tag, digest) if colon and "/" not in tag else cls(name, "", digest)

    @property
    def host(self) -> str | None:
        first, slash, _ = self.repository.partition("/")
        return first if slash and ("." in first or ":" in first or first == "localhost") else None

    @property
    def program(self) -> str:
        """The last part of the path, which a mirror keeps."""
        return self.repository.rpartition("/")[2]

    @property
    def component(self) -> str | None:
        """The target that this is an image of."""
        return COMPONENTS.get(self.program)

    @property
    def version(self) -> Version | None:
        return Version.parse(_OPERATOR_TAGS.get(self.tag, self.tag))
