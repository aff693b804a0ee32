<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bayesrank">
    <comment>BayesRank project</comment>
    <sub-class-of type="application/json"/>
    <icon name="bayesrank"/>
    <glob pattern="*.bayesrank"/>
  </mime-type>
</mime-info>
