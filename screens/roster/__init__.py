"""The roster screen: each rule system's characters and templates."""
