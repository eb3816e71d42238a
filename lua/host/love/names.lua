-- The name of every function of LÖVE 11.4, by module, and of every method of the types that Lariat can make.

return {
  modules = {
    audio = [[
      getActiveEffects getActiveSourceCount getDistanceModel getDopplerScale getEffect getMaxSceneEffects
      getMaxSourceEffects getOrientation getPosition getRecordingDevices getSourceCount getVelocity getVolume
      isEffectsSupported newQueueableSource newSource pause play setDistanceModel setDopplerScale setEffect
      setMixWithSystem setOrientation setPosition setVelocity setVolume stop]],
    data = "compress decode decompress encode getPackedSize hash newByteData newDataView pack unpack",
    event = "clear poll pump push quit wait",
    filesystem = [[
      append areSymlinksEnabled createDirectory exists getAppdataDirectory getCRequirePath getDirectoryItems
      getExecutablePath getIdentity getInfo getLastModified getRealDirectory getRequirePath getSaveDirectory getSize
      getSource getSourceBaseDirectory getUserDirectory getWorkingDirectory init isDirectory isFile isFused
      isSymlink lines load mount newFile newFileData read remove setCRequirePath setFused setIdentity setRequirePath
      setSource setSymlinksEnabled unmount write]],
    font = "newBMFontRasterizer newGlyphData newImageRasterizer newRasterizer newTrueTypeRasterizer",
    graphics = [[
      applyTransform arc captureScreenshot circle clear discard draw drawInstanced drawLayer ellipse flushBatch
      getBackgroundColor getBlendMode getCanvas getCanvasFormats getColor getColorMask getDPIScale getDefaultFilter
      getDefaultMipmapFilter getDepthMode getDimensions getFont getFrontFaceWinding getHeight getImageFormats
      getLineJoin getLineStyle getLineWidth getMeshCullMode getPixelDimensions getPixelHeight getPixelWidth
      getPointSize getRendererInfo getScissor getShader getStackDepth getStats getStencilTest getSupported
      getSystemLimits getTextureTypes getWidth intersectScissor inverseTransformPoint isActive isCreated
      isGammaCorrect isWireframe line newArrayImage newCanvas newCubeImage newFont newImage newImageFont newMesh
      newParticleSystem newQuad newShader newSpriteBatch newText newVideo newVolumeImage origin points polygon pop
      present print printf push rectangle replaceTransform reset rotate scale setBackgroundColor setBlendMode
      setCanvas setColor setColorMask setDefaultFilter setDefaultMipmapFilter setDepthMode setFont
      setFrontFaceWinding setLineJoin setLineStyle setLineWidth setMeshCullMode setNewFont setPointSize setScissor
      setShader setStencilTest setWireframe shear stencil transformPoint translate validateShader]],
    image = "isCompressed newCompressedData newCubeFaces newImageData",
    joystick = [[
      getGamepadMappingString getJoystickCount getJoysticks loadGamepadMappings saveGamepadMappings
      setGamepadMapping]],
    keyboard = [[
      getKeyFromScancode getScancodeFromKey hasKeyRepeat hasScreenKeyboard hasTextInput isDown isScancodeDown
      setKeyRepeat setTextInput]],
    math = [[
      colorFromBytes colorToBytes compress decompress gammaToLinear getRandomSeed getRandomState isConvex
      linearToGamma newBezierCurve newRandomGenerator newTransform noise random randomNormal setRandomSeed
      setRandomState triangulate]],
    mouse = [[
      getCursor getPosition getRelativeMode getSystemCursor getX getY isCursorSupported isDown isGrabbed isVisible
      newCursor setCursor setGrabbed setPosition setRelativeMode setVisible setX setY]],
    physics = [[
      getDistance getMeter newBody newChainShape newCircleShape newDistanceJoint newEdgeShape newFixture
      newFrictionJoint newGearJoint newMotorJoint newMouseJoint newPolygonShape newPrismaticJoint newPulleyJoint
      newRectangleShape newRevoluteJoint newRopeJoint newWeldJoint newWheelJoint newWorld setMeter]],
    sound = "newDecoder newSoundData",
    system = [[
      getClipboardText getOS getPowerInfo getProcessorCount hasBackgroundMusic openURL setClipboardText vibrate]],
    thread = "getChannel newChannel newThread",
    timer = "getAverageDelta getDelta getFPS getTime sleep step",
    touch = "getPosition getPressure getTouches",
    video = "newVideoStream",
    window = [[
      close fromPixels getDPIScale getDesktopDimensions getDisplayCount getDisplayName getDisplayOrientation
      getFullscreen getFullscreenModes getIcon getMode getNativeDPIScale getPosition getSafeArea getTitle getVSync
      hasFocus hasMouseFocus isDisplaySleepEnabled isMaximized isMinimized isOpen isVisible maximize minimize
      requestAttention restore setDisplaySleepEnabled setFullscreen setIcon setMode setPosition setTitle setVSync
      showMessageBox toPixels updateMode]],
  },
  types = {
    BezierCurve = [[
      evaluate getControlPoint getControlPointCount getDegree getDerivative getSegment insertControlPoint
      removeControlPoint render renderSegment rotate scale setControlPoint translate]],
    Canvas = [[
      generateMipmaps getDPIScale getDepth getDepthSampleMode getDimensions getFilter getFormat getHeight
      getLayerCount getMSAA getMipmapCount getMipmapFilter getMipmapMode getPixelDimensions getPixelHeight
      getPixelWidth getTextureType getWidth getWrap isReadable newImageData renderTo setDepthSampleMode setFilter
      setMipmapFilter setWrap]],
    Cursor = "getType",
    File = [[
      close flush getBuffer getExtension getFilename getMode getSize isEOF isOpen lines open read seek setBuffer
      tell write]],
    FileData = "clone getExtension getFFIPointer getFilename getPointer getSize getString",
    Font = [[
      getAscent getBaseline getDPIScale getDescent getFilter getHeight getKerning getLineHeight getWidth getWrap
      hasGlyphs setFallbacks setFilter setLineHeight]],
    GlyphData = [[
      clone getAdvance getBearing getBoundingBox getDimensions getFFIPointer getFormat getGlyph getGlyphString
      getHeight getPointer getSize getString getWidth]],
    Image = [[
      getDPIScale getDepth getDepthSampleMode getDimensions getFilter getFormat getHeight getLayerCount
      getMipmapCount getMipmapFilter getPixelDimensions getPixelHeight getPixelWidth getTextureType getWidth getWrap
      isCompressed isFormatLinear isReadable replacePixels setDepthSampleMode setFilter setMipmapFilter setWrap]],
    ImageData = [[
      clone encode getDimensions getFFIPointer getFormat getHeight getPixel getPointer getSize getString getWidth
      mapPixel paste setPixel]],
    Joystick = [[
      getAxes getAxis getAxisCount getButtonCount getConnectedIndex getDeviceInfo getGUID getGamepadAxis
      getGamepadMapping getGamepadMappingString getHat getHatCount getID getName getVibration isConnected isDown
      isGamepad isGamepadDown isVibrationSupported setVibration]],
    Mesh = [[
      attachAttribute detachAttribute flush getDrawMode getDrawRange getTexture getVertex getVertexAttribute
      getVertexCount getVertexFormat getVertexMap isAttributeEnabled setAttributeEnabled setDrawMode setDrawRange
      setTexture setVertex setVertexAttribute setVertexMap setVertices]],
    ParticleSystem = [[
      clone emit getAreaSpread getBufferSize getColors getCount getDirection getEmissionArea getEmissionRate
      getEmitterLifetime getInsertMode getLinearAcceleration getLinearDamping getOffset getParticleLifetime
      getPosition getQuads getRadialAcceleration getRotation getSizeVariation getSizes getSpeed getSpin
      getSpinVariation getSpread getTangentialAcceleration getTexture hasRelativeRotation isActive isPaused
      isStopped moveTo pause reset setAreaSpread setBufferSize setColors setDirection setEmissionArea
      setEmissionRate setEmitterLifetime setInsertMode setLinearAcceleration setLinearDamping setOffset
      setParticleLifetime setPosition setQuads setRadialAcceleration setRelativeRotation setRotation
      setSizeVariation setSizes setSpeed setSpin setSpinVariation setSpread setTangentialAcceleration setTexture
      start stop update]],
    Quad = "getLayer getTextureDimensions getViewport setLayer setViewport",
    RandomGenerator = "getSeed getState random randomNormal setSeed setState",
    Rasterizer = "getAdvance getAscent getDescent getGlyphCount getGlyphData getHeight getLineHeight hasGlyphs",
    Shader = "getWarnings hasUniform send sendColor",
    SoundData = [[
      clone getBitDepth getChannelCount getChannels getDuration getFFIPointer getPointer getSample getSampleCount
      getSampleRate getSize getString setSample]],
    Source = [[
      clone getActiveEffects getAirAbsorption getAttenuationDistances getChannelCount getChannels getCone
      getDirection getDuration getEffect getFilter getFreeBufferCount getPitch getPosition getRolloff getType
      getVelocity getVolume getVolumeLimits isLooping isPlaying isRelative pause play queue seek setAirAbsorption
      setAttenuationDistances setCone setDirection setEffect setFilter setLooping setPitch setPosition setRelative
      setRolloff setVelocity setVolume setVolumeLimits stop tell]],
    SpriteBatch = [[
      add addLayer attachAttribute clear flush getBufferSize getColor getCount getDrawRange getTexture set setColor
      setDrawRange setLayer setTexture]],
    Text = "add addf clear getDimensions getFont getHeight getWidth set setFont setf",
    Transform = [[
      apply clone getMatrix inverse inverseTransformPoint isAffine2DTransform reset rotate scale setMatrix
      setTransformation shear transformPoint translate]],
  },
}
