// Dithers between levels of detail.
Texture2D _DitheringTexture;
float _DitheringTextureInvSize;

void LODFadeCrossFade(float4 positionCS) {
    float threshold = _DitheringTexture.Sample(sampler_PointRepeat, positionCS.xy * _DitheringTextureInvSize).a;
    clip(unity_LODFade.x - CopySign(threshold, unity_LODFade.x));
}
