target_sources(bitdoku_io PRIVATE
  chooser.cpp
  field_names.cpp
  stated_rules.cpp
)
