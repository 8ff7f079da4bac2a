resource "google_container_cluster" "training" {
  name             = "training"
  location         = "us-central1"
  enable_autopilot = true
}
